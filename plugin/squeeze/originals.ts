// How the Raven row tells squeezed text from evidence. This is module state and not a service, so that it holds
// wherever either row is mounted.
import type { Spilled } from '../harness/spill.js'
import type { Execution } from '../harness/types.js'

const NOTICE = /\n\(Squeezed from \d+ bytes; \[… …\] marks each omission\. /

/** The text of a squeezed call, for as long as the call lives. */
export const originals = new WeakMap<Execution, string>()

/** What follows the squeezed text. */
export function notice(bytes: number, saved: Spilled | undefined): string {
  const where = saved ? `Original stored at: ${saved.locator}. ${saved.retrievalHint}` : 'The original was not kept.'
  return `\n\n(Squeezed from ${bytes} bytes; [… …] marks each omission. ${where})`
}

/** Anywhere in the text, since other listeners may add to it. */
export function wasSqueezed(text: string): boolean {
  return NOTICE.test(text)
}
