name: notify
description: Posts a notice about a run to CATALYST_NOTIFY_URL, for Slack, Teams, Discord or ntfy.
owner: Engineer

secrets: [CATALYST_NOTIFY_URL]

inputs:
  - { name: event, type: object, required: true, description: "A run's --json result, with playbook and url." }

steps:
  - name: post
    idempotent: true
    script: |
      const { playbook, runId, status, error, failures = [], waiting = [], commands = [], url: page } = get("event");
      const url = page && new URL(page).href;
      const clip = (text, most) => {
        const characters = [...String(text).trim()];
        return characters.length > most ? `${characters.slice(0, most - 1).join("")}…` : characters.join("");
      };

      const asked = waiting.filter(({ kind, poll }) => kind !== "timer" && (!poll || /^(suspended|budget)$/.test(kind)));
      const what = !runId ? "did not start" : { paused: "needs you", interrupted: "was interrupted" }[status] ?? status;
      const title = `${clip(playbook, 80)} ${what}${runId ? ` (run ${runId})` : ""}`;
      const lines = asked.slice(0, 5).map(({ message, items = [] }) => [...items, message].join(": "));
      if (asked.length > 5) lines.push(`and ${asked.length - 5} more`);
      if (failures[0]) lines.push(`At ${[...(failures[0].items ?? []), failures[0].label].join(" › ")}`);
      if (error) lines.push(`${error.code}: ${error.message}`);
      // These sizes keep within Discord's 2,000 characters and ntfy's 4,096 bytes. No command is cut short.
      const fitting = commands.filter((_, at) => Buffer.byteLength(commands.slice(0, at + 1).join("\n")) <= 600);
      const parts = [title, clip(lines.join("\n"), 600), fitting.join("\n")].filter(Boolean);
      const text = parts.join("\n\n");
      const linked = url ? `${text}\n\n${url}` : text;

      // Each form shows the text as it is: nothing in it becomes a mention, markup, or a link with another name.
      const FORMS = {
        slack: () => ({
          body: {
            text: linked.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;"),
            mrkdwn: false,
            unfurl_links: false,
            unfurl_media: false,
          },
        }),
        discord: () => ({
          body: {
            content: `\`\`\`\n${text.replaceAll("``", "`ˋ")}\n\`\`\`${url ? `\n<${url}>` : ""}`,
            allowed_mentions: { parse: [] },
          },
        }),
        teams: () => ({
          body: {
            type: "message",
            attachments: [{
              contentType: "application/vnd.microsoft.card.adaptive",
              content: {
                type: "AdaptiveCard",
                version: "1.2",
                body: text.split(/\n+/).map((line, at) => ({
                  type: "RichTextBlock",
                  inlines: [{ type: "TextRun", text: line, weight: at === 0 ? "Bolder" : "Default" }],
                })),
                actions: url ? [{ type: "Action.OpenUrl", title: "Open", url }] : [],
              },
            }],
          },
        }),
        ntfy: () => ({ body: linked, headers: { Title: "Catalyst", ...(url ? { Click: url } : {}) } }),
      };
      const { hostname, pathname } = new URL(process.env.CATALYST_NOTIFY_URL);
      const SIGNS = {
        slack: /slack\.com\/|\/slack\b/,
        discord: /discord|\/api\/(v\d+\/)?webhooks\//,
        ntfy: /ntfy/,
        teams: /\b(office|azure|powerplatform)\.com\/|\/(webhookb2|workflows|teams)\b/,
      };
      const form =
        process.env.CATALYST_NOTIFY_FORMAT?.trim().toLowerCase() ||
        (Object.keys(SIGNS).find((name) => SIGNS[name].test(hostname + pathname)) ?? "slack");
      if (!Object.hasOwn(FORMS, form))
        throw new Error(`CATALYST_NOTIFY_FORMAT is "${form}". Use one of ${Object.keys(FORMS).join(", ")}.`);
      return { headers: {}, ...FORMS[form]() };

  # It is sent again only where it has certainly not arrived. After the first second that takes `serve` or `resume --due`.
  - name: deliver
    errorPolicy:
      NoticeNotTaken: { retryCount: 5, delay: 1s, backoff: 100, maxDelay: 30m }
    try:
      - name: send
        http-post: "{{CATALYST_NOTIFY_URL}}"
        headers: "{{post.headers}}"
        body: "{{post.body}}"
        timeout: 10s
    catch:
      - code: default
        steps:
          - throw: NoticeNotTaken
            message: "{{$error.message}}"
            when: ${{ ['ECONNREFUSED', 'not found', 'status 429', 'status 5'].some((sign) => $error.message.includes(sign)) }}
          - throw: "{{$error.code}}"
            message: "{{$error.message}}"
