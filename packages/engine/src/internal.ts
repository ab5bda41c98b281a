export { ACTION_REGISTRY } from "./generated/action-registry.js";
export { remoteEffects } from "./remote/dispatch.js";
export {
  type Dispatcher,
  type EffectNote,
  type EffectReply,
  type EffectRequest,
  type Revealed,
  variableFor,
} from "./remote/protocol.js";
