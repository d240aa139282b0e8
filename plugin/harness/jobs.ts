// The `jobs` service: work that outlives its tool call.
import type { Agent, Context } from './types.js'

interface Outcome {
  status: 'completed' | 'killed' | 'failed'
  detail?: string
  output?: string
}

/** Releases from 0.1.7 pass it to `run`, and take output through it. */
interface Handle {
  append?(text: string): void
}

interface Jobs {
  start(job: {
    kind: string
    label: string
    owner?: Agent
    run(handle?: Handle): { cancel(reason?: string): void; done: Promise<Outcome> }
  }): string
}

export interface Job {
  kind: string
  label: string
  owner?: Agent
  /** Resolves to the job's output. */
  work(signal: AbortSignal): Promise<string>
}

/** The job's id, or undefined if the Harness has no jobs. Throws if it refuses this one. */
export function startJob(ctx: Context, { work, ...job }: Job): string | undefined {
  return (ctx.get('jobs') as Jobs | undefined)?.start({
    ...job,
    run(handle) {
      const controller = new AbortController()
      const done = work(controller.signal)
        .then(
          (output): Outcome => ({ status: 'completed', output }),
          (error): Outcome => ({
            status: controller.signal.aborted ? 'killed' : 'failed',
            output: error instanceof Error ? error.message : String(error),
          }),
        )
        .then((outcome) => {
          handle?.append?.(outcome.output ?? '')
          return outcome
        })
      return { cancel: (reason) => controller.abort(new Error(reason ?? 'The job was cancelled.')), done }
    },
  })
}
