import { ACTION_REGISTRY as ai } from "@catalyst/actions-ai";
import { ACTION_REGISTRY as bash } from "@catalyst/actions-bash";
import { ACTION_REGISTRY as file } from "@catalyst/actions-file";
import { ACTION_REGISTRY as git } from "@catalyst/actions-git";
import { ACTION_REGISTRY as github } from "@catalyst/actions-github";
import { ACTION_REGISTRY as http } from "@catalyst/actions-http";
import { ACTION_REGISTRY as script } from "@catalyst/actions-script";
import type { ActionRegistry } from "@catalyst/definition";

export const BUILT_IN_ACTIONS: readonly ActionRegistry[] = [bash, script, file, http, git, github, ai];
