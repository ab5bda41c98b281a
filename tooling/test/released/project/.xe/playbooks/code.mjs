export async function execute(_inputs, context) {
  const before = await context.step("say", "bash", context.code`echo before | tee -a ran`);
  await context.step("ask", "checkpoint", "Go on?");
  await context.step("say", "bash", context.code`echo after >> ran`);
  return { before: before.stdout };
}
