const TRIGGERS = 'Write "triggers", as in triggers: [{event: issues, action: opened}].';
const CATCH = 'Write "catch", as in catch: [{code: default, steps: […]}].';
const STEPS = 'List the work under "steps". A group of steps is a "function", or a playbook of its own.';
const VARIABLES = 'Declare "inputs", set "env", or add a step such as {var: NAME, value: …}.';
const ALLOWED = 'Write "allowed", as in allowed: [test, prod].';

/** What GitHub Actions, go-task and Ansible call the keys of a playbook, with the way to ours. */
export const FOREIGN_PLAYBOOK_KEYS: Record<string, string> = {
  on: TRIGGERS,
  cron: 'Write "schedule".',
  "on-failure": CATCH,
  on_failure: CATCH,
  rescue: CATCH,
  always: 'Write "finally".',
  concurrency: 'Write "locks" to keep runs apart, or "maxParallel" on a for-each.',
  jobs: STEPS,
  tasks: STEPS,
  cmds: STEPS,
  vars: VARIABLES,
  dotenv: 'Write "envFile".',
  environment: 'Write "env".',
  desc: 'Write "description".',
  "timeout-minutes": 'Write "timeout", as in timeout: 10m.',
};

export const FOREIGN_INPUT_KEYS: Record<string, string> = { enum: ALLOWED, options: ALLOWED, choices: ALLOWED };
