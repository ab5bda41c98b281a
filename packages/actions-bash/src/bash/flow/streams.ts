import type { ProcessSubstitutionPart, Redirection } from "unbash";
import { expose } from "./dangers.js";
import { expand, expandAgain } from "./expand.js";
import { reference } from "./names.js";
import type { Outcome, Shell } from "./shell.js";
import { ANYTHING, after, concat, constantOf, either, type Text, UNKNOWN } from "./text.js";
import { merge, type State, UNREACHED } from "./variables.js";
import { run } from "./walk.js";

const DEVICES: Record<string, string> = { "-": "0", "/dev/stdin": "0", "/dev/stdout": "1", "/dev/stderr": "2" };
/** Stands for every descriptor whose number only the run will show. */
export const SOME_DESCRIPTOR = "?";

/** The names under which `Shell.files` has what `path` may be. */
function filesAt(shell: Shell, path: Text): Text {
  return path.flatMap((form) => {
    const descriptor = Object.hasOwn(DEVICES, form)
      ? DEVICES[form]
      : /^\/(?:dev|proc\/self)\/fd\/(\d+)$/.exec(form)?.[1];
    if (descriptor) return openOn(shell, descriptor);
    // A folder may be spelled in many ways, and the script may have moved.
    return form === "/dev/null" ? [] : after("cut", [`file ${form.slice(form.lastIndexOf("/") + 1)}`]);
  });
}

function openOn(shell: Shell, descriptor: string): Text {
  return shell.state.has(`&${descriptor}`) ? shell.scalar(`&${descriptor}`).filter((name) => name !== UNKNOWN) : [];
}

function contentsOf(shell: Shell, names: Text): Text {
  return names.length === 0 ? ANYTHING : either(...names.map((name) => shell.files.get(name) ?? ANYTHING));
}

function append(shell: Shell, names: Text, text: Text): void {
  if (shell.state === UNREACHED) return;
  for (const name of names) shell.files.set(name, concat(shell.files.get(name) ?? [""], after("cut", text)));
}

export function readFile(shell: Shell, path: Text): Text {
  return contentsOf(shell, filesAt(shell, path));
}

export function writeFile(shell: Shell, path: Text, text: Text): void {
  append(shell, filesAt(shell, path), text);
}

export function input(shell: Shell, descriptor = "0"): Text {
  return contentsOf(shell, openOn(shell, descriptor));
}

export function print(shell: Shell, text: Text, descriptor = "1"): void {
  append(shell, openOn(shell, descriptor), text);
}

/** The name of a new pipe, which belongs to `node`. */
export function pipe(shell: Shell, node: object): string {
  const name = `pipe ${shell.idOf(node)} ${shell.calls.length}`;
  shell.files.delete(name);
  return name;
}

/** What `action` prints in a subshell. */
export function capture(shell: Shell, node: object, action: () => void): Text {
  const name = pipe(shell, node);
  shell.apart(() => {
    shell.setScalar("&1", [name]);
    action();
  });
  return contentsOf(shell, [name]);
}

export function substituteProcess(shell: Shell, part: ProcessSubstitutionPart): Text {
  const { script, operator } = part;
  const path = `<${shell.idOf(part)}>`;
  const name = `file ${path}`;
  if (!script) return ANYTHING;
  if (operator === "<")
    shell.files.set(
      name,
      capture(shell, part, () => run(shell, script)),
    );
  else readLater(shell, name, () => run(shell, script));
  return [path];
}

/** Follows `action` in a subshell, on whatever the script goes on to write to the pipe `name`. */
export function readLater(shell: Shell, name: string, action: () => void): void {
  const { state } = shell;
  shell.handlers.set(name, () =>
    shell.apart(() => {
      shell.state = state;
      shell.setScalar("&0", [name]);
      action();
    }),
  );
}

/** Follows `action` with the redirections in force. */
export function redirected(shell: Shell, redirects: readonly Redirection[], action: () => Outcome): Outcome {
  if (redirects.length === 0) return action();
  const before = shell.state;
  const descriptors = redirects.flatMap((redirect) => open(shell, redirect)).filter((name) => name !== SOME_DESCRIPTOR);
  const { yes, no } = action();
  const restore = (state: State): State => {
    if (state === UNREACHED) return state;
    const restored = new Map(state);
    for (const name of descriptors.map((descriptor) => `&${descriptor}`)) {
      const variable = before.get(name);
      if (variable) restored.set(name, variable);
      else restored.delete(name);
    }
    return restored;
  };
  const succeeded = restore(yes);
  // If a file cannot be read, the command does not run.
  if (redirects.some((each) => each.operator === "<" && each.target?.parts?.[0]?.type !== "ProcessSubstitution")) {
    return { yes: succeeded, no: merge(restore(no), before) };
  }
  return { yes: succeeded, no: yes === no ? succeeded : restore(no) };
}

/** Gives the descriptors that it changed. */
export function open(shell: Shell, node: Redirection): string[] {
  const { descriptor, operator } = node;
  let descriptors = operator.startsWith("&") ? ["1", "2"] : [operator.startsWith("<") ? "0" : "1"];
  if (descriptor) descriptors = [descriptor.type === "FileDescriptor" ? String(descriptor.value) : SOME_DESCRIPTOR];
  if (descriptor?.type === "FileDescriptorVariable") reference(shell, [descriptor.name]);

  let files: Text;
  if (node.type === "Redirect") {
    const target = expand(shell, node.target);
    if (operator === ">&" && descriptors[0] === "1") {
      // Bash expands this word a second time if it is not a number.
      expose(shell, target, "expansion");
      expandAgain(shell, target);
    }
    files = operator.endsWith("&")
      ? openOn(shell, constantOf(target)?.replace(/-$/, "") ?? SOME_DESCRIPTOR)
      : filesAt(shell, target);
  } else {
    const text =
      node.type === "HereString"
        ? expand(shell, node.target)
        : node.delimiter?.quoted
          ? [node.body.text]
          : expand(shell, node.body);
    files = [pipe(shell, node)];
    append(shell, files, text);
  }
  for (const name of descriptors) {
    shell.setScalar(`&${name}`, name === SOME_DESCRIPTOR ? either(openOn(shell, name), files) : files);
  }
  return descriptors;
}
