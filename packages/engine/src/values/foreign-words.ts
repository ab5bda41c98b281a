const BASH = 'Write "bash", as in bash: make.';
const VAR = 'Write "var", as in {var: NAME, value: …}.';
const LOOP = 'Write "loop", as in {loop: […], until: CONDITION, max: 10}.';
const EACH = 'Put the step in a "for-each", as in {for-each: item, in: […], steps: […]}.';
const CHILD = 'Write "playbook", as in {playbook: NAME, inputs: {…}}, or name an action.';
const RETRY = 'Write "errorPolicy", as in errorPolicy: {retryCount: 3, delay: 5s}.';
const CONTINUE = 'Write "errorPolicy: Continue".';
const CWD = 'Write "cwd".';
const NEEDS = 'Write "dependsOn".';

/** What GitHub Actions, go-task and Ansible call an action or a step's key, with the way to ours. */
const FOREIGN_WORDS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    run: BASH,
    cmd: BASH,
    cmds: BASH,
    command: BASH,
    shell: 'Write "bash" or "powershell" as the action, as in bash: make.',
    set: VAR,
    set_fact: VAR,
    while: LOOP,
    for: EACH,
    matrix: EACH,
    strategy: EACH,
    with_items: EACH,
    uses: CHILD,
    task: CHILD,
    include_tasks: CHILD,
    block: 'Write "try", with "catch" and "finally".',
    rescue: 'Write "catch", as in catch: [{steps: […]}].',
    always: 'Write "finally".',
    defer: 'Put it under "finally".',
    debug: 'Write "display".',
    sleep: 'Write "wait", as in wait: 10s.',
    fail: 'Write "throw", as in {throw: CODE, message: …}.',
    retry: RETRY,
    retries: RETRY,
    "continue-on-error": CONTINUE,
    ignore_error: CONTINUE,
    ignore_errors: CONTINUE,
    "on-failure": 'Put the step in a "try", with catch: [{steps: […]}].',
    "working-directory": CWD,
    dir: CWD,
    chdir: CWD,
    needs: NEEDS,
    deps: NEEDS,
    register: 'Write "name". The step\'s value is then a variable of that name.',
    environment: 'Write "env".',
    "timeout-minutes": 'Write "timeout", as in timeout: 10m.',
    concurrency: 'Write "maxParallel" on a for-each, or "locks" at the top level.',
  }),
);

export function ourWordFor(word: string): string | undefined {
  return FOREIGN_WORDS.get(word);
}
