import { loadAddon } from './npm/load.js'

const addon = loadAddon()

export const { htmlToText } = addon
export const { fromPage, joinPages, slimHtml, whyNotPublic } = addon
export const { checkClaim, checkClaims } = addon
export const { auditReport, auditSources } = addon
export const { layoutProse } = addon
export const { squeeze } = addon
export const { beginWorkspace, workspaceTool, WorkspaceStep, MAX_WIKI_FILE_BYTES } = addon
export const { FileLock, LedgerIndex, ReportDraft, describeEvidence, ledgerTools, snapshotIntegrity } = addon
export const { readAssembly, readEvidenceAdd, readLedgerQuery, readResearchReport, readResearchTrail } = addon
export const { sealedSnapshots, verifySealed } = addon
export const { TaskBook, TaskStep, taskTool, settingsSchema } = addon

/** Characters copied out of the JavaScript heap in one turn of the event loop. */
const SLICE = 750_000

/**
 * Hands the batch over in slices, so that neither the event loop's stall nor the copies in memory grow with it.
 * @type {typeof import('./index.d.ts').matchExcerpts}
 */
export async function matchExcerpts(documents, signal) {
  if (!Array.isArray(documents) || documents.length < 2) return addon.matchExcerpts(documents, signal)
  const batch = [...documents]
  const slices = []
  for (let start = 0, end = 0; start < batch.length; start = end) {
    // An excerpt costs about as much to hand over and to answer as 2,000 characters of a page.
    for (let size = 0; size < SLICE && end < batch.length; end++) {
      size += 2000 * (1 + (batch[end]?.excerpts?.length ?? 0)) + (batch[end]?.content?.length ?? 0)
    }
    const slice = addon.matchExcerpts(batch.slice(start, end), signal, start)
    // A failure is reported once, by the await that reaches it first.
    slice.catch(() => {})
    slices.push(slice)
    await slices.at(-3)
  }
  return (await Promise.all(slices)).flat()
}
