export { StateError } from "@catalyst/definition";
export { atomicWrite } from "./atomic-write.js";
export { FileRunStore, type FileRunStoreOptions } from "./file-run-store.js";

export { LockManager, type LockManagerOptions } from "./locks/lock-manager.js";
export { settingsSchema } from "./settings-schema.js";
export {
  StatePersistence,
  StatePersistence as FileSystemStatePersistence,
  type StatePersistenceOptions,
} from "./state-persistence.js";
