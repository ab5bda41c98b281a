/** Each run has its own, so that its choices do not depend on the runs beside it. @type {(seed: number) => () => number} */
export function randomFrom(seed) {
  let state = Math.imul(seed, 2654435761);
  return () => {
    state = (Math.imul(state, 1103515245) + 12345) >>> 0;
    return state / 2 ** 32;
  };
}
