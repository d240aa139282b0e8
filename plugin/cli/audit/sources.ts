// Retrieves what a report cites, a few at a time.
import { setTimeout } from 'node:timers/promises'
import type { AuditTarget, auditReport } from '../../../index.js'
import { retrieve } from '../../fetch/retrieve.js'
import { messageOf } from '../../ledger/errors.js'
import { Lane } from '../../raven/lane.js'
import { type Report, readCited } from './files.js'
import type { Options } from './options.js'

type Answer = Parameters<typeof auditReport>[1][number]

const AT_ONCE = 8
const PER_HOST = 2
/** Answers that mean "not now". Each is asked once more. */
const BUSY = new Set([429, 502, 503, 504])
const RETRY_AFTER_MS = 1000

async function readPage(address: string, { network, timeoutMs }: Options): Promise<Answer> {
  if (network === 'off') return { failure: 'It was not fetched, since --network is off.' }
  const fetch = () => retrieve(address, { networkPolicy: network, timeoutMs })
  let page = await fetch()
  if (BUSY.has(page.statusCode)) page = await setTimeout(RETRY_AFTER_MS).then(fetch)
  const { statusCode, ...document } = page
  return statusCode >= 200 && statusCode < 300 ? document : { failure: `It answered with HTTP ${statusCode}.` }
}

/** One answer for each target, in order. `onAnswer` hears each as it comes. */
export function gather(
  targets: AuditTarget[],
  report: Report,
  options: Options,
  onAnswer: (target: AuditTarget, answer: Answer) => void,
): Promise<Answer[]> {
  const all = new Lane(AT_ONCE)
  const hosts = new Map<string, Lane>()
  const read = ({ kind, address }: AuditTarget): Promise<Answer> => {
    if (kind === 'file') return all.run(() => readCited(report, address))
    const host = URL.parse(address)?.hostname ?? ''
    const lane = hosts.get(host) ?? new Lane(PER_HOST)
    hosts.set(host, lane)
    return lane.run(() => all.run(() => readPage(address, options)))
  }
  return Promise.all(
    targets.map(async (target) => {
      const answer = await read(target).catch((error) => ({ failure: messageOf(error) }))
      onAnswer(target, answer)
      return answer
    }),
  )
}
