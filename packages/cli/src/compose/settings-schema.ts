// Only the build reads this. It writes the schema and its validator to `generated/`, so that no start pays for them,
// and so that the settings of Temporal are known where that package is not installed.
import { settingsSchema as ai } from "@catalyst/actions-ai";
import type { JSONSchemaObject } from "@catalyst/definition";
import { settingsSchema as persistence } from "@catalyst/persistence";
import { joinSettings } from "@catalyst/project";
import { settingsSchema as serve } from "@catalyst/serve";
import { settingsSchema as temporal } from "@catalyst/temporal";
import { settingsSchema as triggers } from "@catalyst/triggers";
import { settingsSchema as workspace } from "@catalyst/workspace";

export const SETTINGS_SCHEMA: JSONSchemaObject = joinSettings([
  ai(),
  triggers(),
  serve(),
  persistence(),
  workspace(),
  temporal(),
]);
