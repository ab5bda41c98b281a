export { ConversationAction } from "./actions/conversation-action.js";
export type { Agent, Question, Transcript, Turn, TurnEnd } from "./conversation/agent.js";
export type { AnswerConfig, ConversationConfig, Protection, TaskConfig } from "./conversation/config.js";
export { runAgent } from "./conversation/run-agent.js";
export { ACTION_REGISTRY } from "./generated/action-registry.js";
export { settingsSchema } from "./settings-schema.js";
