// What the model reads of a direct call. Text from pages and callers is quoted.
import type { EvidenceAddValue, Provenance, ResearchReportValue } from '../../index.js'
import type { Sealed } from './desk.js'

const quote = JSON.stringify

/** The rest are in the report. */
const SHOWN = 40

const OBTAINED: Partial<Record<Provenance, string>> = {
  fetched: 'fetched',
  file: 'read from the file',
  'model-supplied': 'supplied by you, and labelled so',
}

function bullets(items: string[]): string[] {
  const more = items.length > SHOWN ? [`and ${items.length - SHOWN} more`] : []
  return [...items.slice(0, SHOWN), ...more].map((item) => `- ${item}`)
}

export function presentAdded(value: EvidenceAddValue): string {
  if (!value.ok) return `Nothing was added. ${value.error.message}`
  const { evidenceId, deduplicated, origin, bytes, provenance, hash, truncated, redirectedFrom } = value
  return [
    `${deduplicated ? 'Already in the ledger as' : 'Added'} ${evidenceId}: ${quote(origin)}, ${bytes} bytes, ${OBTAINED[provenance]}.`,
    `SHA-256 ${hash}`,
    ...(truncated ? ['The page was cut short: what it says further on is not in the snapshot.'] : []),
    ...(redirectedFrom ? [`Redirected from ${quote(redirectedFrom)}.`] : []),
  ].join('\n')
}

export function presentSealed({
  reportFile,
  sealHash,
  counts,
  verdicts,
  evidenceCount,
  proseGaps = [],
}: Sealed): string {
  const tally = Object.entries(counts).map(([status, count]) => `${count} ${status}`)
  const open = verdicts.filter(({ status }) => status !== 'verified')
  return [
    `Sealed ${reportFile}`,
    `Seal: ${sealHash}`,
    `Claims: ${tally.join(', ')}. Snapshots: ${evidenceCount}.`,
    ...bullets(open.map(({ claimId, status, note }) => `${quote(claimId)} is ${status}: ${quote(note)}`)),
    ...(proseGaps.length > 0 ? ['Figures and quotations in the prose that are not confirmed:'] : []),
    ...bullets(proseGaps.map(({ sentence, note }) => `${quote(sentence)}: ${quote(note)}`)),
    'Verified means that figures and quotations were found. Entailment is not judged.',
  ].join('\n')
}

export function presentReport(value: ResearchReportValue): string {
  if (value.kind === 'sealed') return presentSealed(value)
  if (value.kind === 'background') return `Sealing in the background as job ${value.jobId}.`
  const captured = value.candidates.filter(({ evidenceId }) => evidenceId)
  return [
    `Captured ${captured.length} of ${value.candidates.length} results. No report was written.`,
    ...bullets(
      captured.map(({ evidenceId, url, title, snippet }) => `${evidenceId} ${quote({ url, title, snippet })}`),
    ),
    ...(value.gaps.length > 0 ? ['Gaps:', ...bullets(value.gaps.map((gap) => quote(gap)))] : []),
  ].join('\n')
}
