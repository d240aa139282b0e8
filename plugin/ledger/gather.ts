// `research_report` with `gather`: one search, and a snapshot of each result.
import { type GatheredCandidate, type ResearchReportValue, readEvidenceAdd } from '../../index.js'
import type { SearchResult } from '../harness/web.js'
import type { Desk } from './desk.js'
import { isLedgerError, LedgerError } from './errors.js'

export async function gather(desk: Desk, topic: string, results: number): Promise<ResearchReportValue> {
  const { sources, truncated } = await desk.search(topic, results)
  const distinct = [...new Map(sources.map((source) => [source.url, source])).values()]
  const candidates = await Promise.all(distinct.slice(0, results).map((source) => captureResult(desk, source)))
  const gaps = candidates.flatMap(({ url, reason }) => (reason ? [`${url} was not captured: ${reason}`] : []))
  if (truncated || distinct.length > results) gaps.push(`The search had more than the ${results} results asked for.`)
  if (!candidates.some(({ evidenceId }) => evidenceId)) gaps.push('No evidence was captured.')
  return { kind: 'gathered', topic, candidates, gaps }
}

async function captureResult(desk: Desk, source: SearchResult['sources'][number]): Promise<GatheredCandidate> {
  const { url, title, snippet } = source
  const found = { url, ...(title && { title }), ...(snippet && { snippet }) }
  try {
    const call = await readEvidenceAdd({ origin: url, title: title?.slice(0, 500) })
    // A search result never gets to name a file.
    if (call.route !== 'web') throw new LedgerError('FETCH_FAILED', 'it is not an http(s) URL.')
    const prepared = await desk.prepare(await desk.capture(call, 'fetched'))
    await desk.add([prepared])
    return { ...found, status: 'captured', evidenceId: prepared.record.id }
  } catch (error) {
    const isRefusal = isLedgerError(error) || (error instanceof Error && error.name === 'RequestValidationError')
    if (!isRefusal) throw error
    return { ...found, status: 'uncaptured', reason: error.message }
  }
}
