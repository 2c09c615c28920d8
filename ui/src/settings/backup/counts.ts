import { plural } from "../../common/format";
import type { BackupCounts } from "../../protocol";

/** Such as "3 chats and 1 note". Empty if all are zero. */
export function describeCounts({ chats, notes, skills, playlists }: BackupCounts): string {
  const counts = Object.entries({ chat: chats, note: notes, skill: skills, playlist: playlists });
  return new Intl.ListFormat("en-GB").format(counts.flatMap(([noun, count]) => (count ? [plural(count, noun)] : [])));
}
