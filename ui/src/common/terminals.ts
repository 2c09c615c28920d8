import type { Badge, Chat } from "../protocol";

export function isRunning(chat: Chat): boolean {
  return chat.kind === "terminal" && chat.session_status === "active";
}

export function sessionBadge(chat: Chat): Badge {
  if (isRunning(chat)) return { text: "Running", tone: "good" };
  const code = chat.kind === "terminal" ? chat.exit_code : null;
  return { text: code === null ? "Ended" : `Ended with code ${code}`, tone: code ? "warning" : "neutral" };
}
