/** What an action needs of the machine. */
export interface PlaybookActionDependencies {
  cli?: CliDependency[];
  env?: EnvDependency[];
}

export interface CliDependency {
  name: string;
  /** Prints the program's version, such as `bash --version`. Split at spaces; no shell reads it. */
  versionCommand?: string;
  minVersion?: string;
  /** The values of `process.platform` on which it is needed. All by default. */
  platforms?: string[];
  installDocs?: string;
}

export interface EnvDependency {
  name: string;
  /** True by default. */
  required?: boolean;
  description?: string;
  /** Masks the variable's value in every run, whether or not the run uses this action. */
  secret?: boolean;
}

export interface CheckResult {
  available: boolean;
  version?: string;
  meetsMinVersion?: boolean;
  /** What is wrong, and how to put it right. */
  error?: string;
}
