import { tempProject } from "@catalyst/test-support";
import { modelServer, type Script } from "@catalyst/test-support/model";

/** A project whose playbook `p` has these steps, and whose every provider is a scripted server. */
export async function aiProject(steps: string | object[], script: Script, files: Record<string, string | Buffer> = {}) {
  const server = await modelServer(script);
  const playbook = typeof steps === "string" ? steps : JSON.stringify({ name: "p", steps });
  const project = tempProject({ ".xe/playbooks/p.yaml": playbook, ...files }, server.env);
  return {
    ...project,
    server,
    requests: server.requests,
    run: (...args: string[]) => project.catalyst("run", "p", "--run-id", "r", "--json", ...args),
    resume: (...args: string[]) => project.catalyst("resume", "r", "--json", ...args),
  };
}

export const give = (name: string) => ({ return: { [name]: `{{${name}}}` } });
