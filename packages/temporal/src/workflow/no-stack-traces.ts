// Temporal's SDK takes a stack trace of every promise, for a query that would show only the walker's own calls. That would
// be four fifths of a workflow's time. Without a number here V8 makes none. This is loaded before the SDK freezes `Error`.
Reflect.set(Error, "stackTraceLimit", undefined);
