// Works through a step's requests on the schedule that the engine gave them.
import { addAbortListener, setMaxListeners } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Need, Reply, StepRequest, TaskStep } from '../../index.js'
import { Lane } from './lane.js'

export interface Performed {
  reply: Reply
  /** The body of a page. */
  content?: string
}

export type Perform = (need: Need, signal: AbortSignal) => Promise<Performed>

/** Resolves when the step has every answer. A fault of one request is its answer; only an abort ends them all. */
export async function serve(
  step: Pick<TaskStep, 'requests' | 'answer'>,
  perform: Perform,
  cancelled: AbortSignal,
): Promise<void> {
  const began = performance.now()
  const lanes = new Map<string, Lane>()
  const failed = new AbortController()
  const signal = AbortSignal.any([cancelled, failed.signal])
  setMaxListeners(0, signal)

  function inLanes<T>([first, ...rest]: StepRequest['lanes'], work: () => Promise<T>): Promise<T> {
    if (!first) return work()
    const lane = lanes.get(first.name) ?? new Lane(first.width)
    lanes.set(first.name, lane)
    return lane.run(() => inLanes(rest, work), signal)
  }

  async function follow(request: StepRequest): Promise<void> {
    // The answer is given inside the lanes, which bounds the pages held in memory too.
    const next = await inLanes(request.lanes, async () => {
      const started = performance.now()
      const isLate = started - began > (request.startWithinMs ?? Infinity)
      const { reply, content }: Performed = isLate
        ? { reply: { kind: 'skipped' } }
        : await attempt(request, perform, signal)
      return step.answer({ id: request.id, elapsedMs: Math.round(performance.now() - started), reply }, content, signal)
    })
    await Promise.all(next.map(follow))
  }

  try {
    await Promise.all((await step.requests()).map(follow))
  } catch (error) {
    failed.abort(error)
    throw error
  }
}

async function attempt(
  { need, delayMs, timeoutMs }: StepRequest,
  perform: Perform,
  stepSignal: AbortSignal,
): Promise<Performed> {
  stepSignal.throwIfAborted()
  const ended = new AbortController()
  const { signal } = ended
  const link = addAbortListener(stepSignal, () => ended.abort(stepSignal.reason))
  const deadline = timeoutMs === undefined ? undefined : setTimeout(() => ended.abort(), timeoutMs)
  try {
    if (delayMs > 0) await sleep(delayMs, undefined, { signal })
    // A provider may ignore its signal, so the deadline does not wait for it.
    const aborted = new Promise<never>((_, reject) => addAbortListener(signal, () => reject(signal.reason)))
    return await Promise.race([aborted, perform(need, signal)])
  } catch (error) {
    stepSignal.throwIfAborted()
    return { reply: signal.aborted ? { kind: 'timeout' } : { kind: 'error', message: describe(error) } }
  } finally {
    clearTimeout(deadline)
    link[Symbol.dispose]()
  }
}

/** With the causes, since Node's fetch keeps the useful part, such as ECONNRESET, two errors down. */
function describe(error: unknown, depth = 0): string {
  if (!(error instanceof Error)) return String(error)
  const { code } = error as { code?: unknown }
  const own = typeof code === 'string' && !error.message.includes(code) ? `${error.message} (${code})` : error.message
  return error.cause === undefined || depth === 3 ? own : `${own}: ${describe(error.cause, depth + 1)}`
}
