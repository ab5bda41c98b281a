import { isMarked } from "../marker.js";
import type { Repository, Schemas } from "../repository.js";

/** Something that a reviewer has asked for outside the threads on lines. */
export interface ChangeRequest {
  url: string;
  author: string;
  /** Without the command. It is empty where the threads say it all. */
  body: string;
}

const COMMAND = /^\s*\/catalyst[ \t]+update(?=\s|$)/i;

/**
 * The summaries of reviews that ask for changes, and whatever begins with `/catalyst update`, from people who may write.
 * One is answered once a comment of ours has its address.
 */
export async function openRequestsOf(pr: number, repository: Repository): Promise<ChangeRequest[]> {
  const { api, path } = repository;
  const reviews = await api.list<Schemas["pull-request-review"]>(`${path}/pulls/${pr}/reviews`);
  const comments = await api.list<Schemas["issue-comment"]>(`${path}/issues/${pr}/comments`);
  const mayWrite = (user: { login: string } | null): Promise<boolean> => repository.permits(user?.login ?? "", "write");
  const answers: string[] = [];
  for (const { body = "", user } of comments)
    if (isMarked(body) && (user?.type === "Bot" || (await mayWrite(user)))) answers.push(...body.split(/[\s()<>]+/));

  const standing = reviews.filter(({ state, user, body }, index) => {
    const isWithdrawn = reviews
      .slice(index)
      .some((later) => later.state === "APPROVED" && later.user?.login === user?.login);
    return state === "CHANGES_REQUESTED" ? !isWithdrawn : state !== "DISMISSED" && COMMAND.test(body);
  });
  const requests: ChangeRequest[] = [];
  for (const { html_url: url, user, body } of [
    ...standing,
    ...comments.filter((one) => COMMAND.test(one.body ?? "")),
  ]) {
    if (isMarked(body) || answers.includes(url) || !(await mayWrite(user))) continue;
    requests.push({
      url,
      author: user?.login ?? "",
      body: (body ?? "").replace(COMMAND, "").replaceAll("\r\n", "\n").trim(),
    });
  }
  return requests;
}
