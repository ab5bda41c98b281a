export interface ValidationRule {
  type: string;
  /** Replaces the error's code. */
  code?: string;
  /** Replaces the error's message. */
  message?: string;
}

export interface RegexValidationRule extends ValidationRule {
  type: "Regex";
  pattern: string;
}

export interface StringLengthValidationRule extends ValidationRule {
  type: "StringLength";
  minLength?: number;
  maxLength?: number;
}

export interface NumberRangeValidationRule extends ValidationRule {
  type: "NumberRange";
  min?: number;
  max?: number;
}

export interface CustomValidationRule extends ValidationRule {
  type: "Custom";
  /** An expression over `value` that gives true or false. */
  script: string;
}

export type InputValidationRule =
  RegexValidationRule | StringLengthValidationRule | NumberRangeValidationRule | CustomValidationRule;

export interface ValidationError {
  code: string;
  message: string;
  rule: InputValidationRule;
  value: unknown;
}

export interface ValidationResult {
  valid: boolean;
  error?: ValidationError;
}
