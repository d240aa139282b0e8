// `raven_task`. A step is worked out in `execute`, but takes effect only in `finalizeContent`: until then the Harness
// may still turn a success into a cancellation, and log no record.
import type { Settings, StepResult, TaskStep, ToolSpec } from '../../index.js'
import { workingDirectory } from '../harness/files.js'
import { appendToDispatch } from '../harness/log.js'
import { type Context, type Execution, type Tool, textBlock } from '../harness/types.js'
import { whyUnusable } from '../harness/web.js'
import { deskOf, openBook } from './books.js'
import { performer } from './perform.js'
import { serve } from './serve.js'

interface Staged {
  step: TaskStep
  result: StepResult
  /** Lets the book's next step begin. */
  leave(): void
}

/** It is registered without `defineTool`, whose own check would refuse a call before the engine could say how to mend it. */
export function createTaskTool(ctx: Context, spec: ToolSpec, settings: () => Settings): Tool {
  // The arguments object is the only thing that all of a call's hooks are given.
  const staged = new WeakMap<object, Staged>()
  const stagedFor = (args: unknown): Staged | undefined => staged.get(args as object)
  const disposed = new AbortController()
  ctx.effect(() => () => disposed.abort(new Error('Raven was unloaded during the call')))

  async function execute(args: unknown, { agent, signal: cancelled }: Execution): Promise<unknown> {
    if (!agent) throw new Error('invalid-value: raven_task keeps its Task in a session, so an agent has to call it.')
    const signal = AbortSignal.any([cancelled, disposed.signal])
    const { book, turn } = await deskOf(ctx, agent)
    const leave = await turn.enter(signal)
    try {
      const step = await book.begin({
        arguments: args as never,
        sessionId: agent.id,
        now: new Date().toISOString(),
        cwd: workingDirectory(ctx, agent),
        settings: settings(),
        unavailable: {
          fetch: whyUnusable(ctx, 'fetch'),
          search: whyUnusable(ctx, 'search'),
          model: ctx.get('llm') ? undefined : 'the Harness has no model service',
          ledger: ctx.get('researchReport') ? undefined : 'its row is not mounted where Raven can see it',
        },
      })
      await serve(step, performer(ctx, agent), signal)
      const result = await step.finish()
      signal.throwIfAborted()
      staged.set(args as object, { step, result, leave })
      return result.value
    } catch (error) {
      leave()
      throw error
    }
  }

  return {
    name: spec.name,
    description: spec.description,
    parameters: spec.parameters,
    execute,
    output: {
      schema: spec.output,
      render: (args, value) => [textBlock(stagedFor(args)?.result.text ?? JSON.stringify(value))],
      presentationMeta: (args) => stagedFor(args)?.result.meta ?? null,
    },
    finalizeContent(exec, { isError, content }) {
      const call = stagedFor(exec.arguments)
      staged.delete(exec.arguments as object)
      try {
        if (isError || !call) {
          const note = isError && openBook(exec.agent)?.recoveryNote()
          return note ? [...content, textBlock(note)] : undefined
        }
        const { comment, heading } = call.result
        const isNested = exec.parent !== undefined
        if (isNested && exec.agent && comment) appendToDispatch(ctx, exec.agent, exec.callId, textBlock(comment))
        call.step.commit()
        // The program has the value, and the record has what a viewer needs, so the log is spared the Artifact again.
        return isNested ? [textBlock(heading)] : undefined
      } finally {
        call?.leave()
      }
    },
  }
}
