import type { InputParameter, ProjectPlaybooks } from "@catalyst/definition";

export interface PlaybookChoice {
  name: string;
  description?: string;
  inputs: InputParameter[];
}

/** What the start form offers, with the project's own playbooks first. */
export function playbookChoices(playbooks: ProjectPlaybooks): Promise<PlaybookChoice[]> {
  const own = new Set(playbooks.list({ own: true }).map(({ name }) => name));
  const ownFirst = playbooks.list().sort((a, b) => Number(own.has(b.name)) - Number(own.has(a.name)));
  return Promise.all(
    ownFirst.map(async ({ name, path }) => {
      const { description, inputs = [] } = (await playbooks.load(path).catch(() => undefined))?.playbook ?? {};
      return { name, description, inputs: inputs.map(withoutSecrets) };
    }),
  );
}

/** A secret's default is a secret too, and so are the values that it is checked against. */
function withoutSecrets(input: InputParameter): InputParameter {
  const { name, type, description, required, secret } = input;
  return secret ? { name, type, description, secret, required: required && input.default === undefined } : input;
}
