// One call of a model through the `llm` service.
import { userMessage } from './messages.js'
import type { Context, Message } from './types.js'

export interface ModelCall {
  provider: string
  model: string
  system: string
  prompt: string
  maxTokens: number
}

export interface Completion {
  text: string
  failure?: string
  hitTokenLimit: boolean
  inputTokens: number
  outputTokens: number
}

type Chunk =
  | { type: 'text-delta'; text: string }
  | {
      type: 'usage'
      usage: { inputTokens: number; outputTokens: number; cacheReadTokens?: number; cacheWriteTokens?: number }
    }
  | { type: 'finish'; reason: { kind: string; failure?: { code: string; message: string } } }

interface Llm {
  stream(options: Omit<ModelCall, 'prompt'> & { messages: Message[]; signal: AbortSignal }): AsyncIterable<Chunk>
}

/** The service reports a failure in its last chunk, not by throwing. */
export async function complete(ctx: Context, call: ModelCall, signal: AbortSignal): Promise<Completion> {
  const { provider, model, system, prompt, maxTokens } = call
  const chunks = (ctx.get('llm') as Llm).stream({
    provider,
    model,
    system,
    maxTokens,
    messages: [userMessage(prompt)],
    signal,
  })
  const completion: Completion = {
    text: '',
    failure: 'its stream ended early',
    hitTokenLimit: false,
    inputTokens: 0,
    outputTokens: 0,
  }
  for await (const chunk of chunks) {
    signal.throwIfAborted()
    if (chunk.type === 'text-delta') {
      completion.text += chunk.text
    } else if (chunk.type === 'usage') {
      const { inputTokens, outputTokens, cacheReadTokens = 0, cacheWriteTokens = 0 } = chunk.usage
      Object.assign(completion, { inputTokens: inputTokens + cacheReadTokens + cacheWriteTokens, outputTokens })
    } else if (chunk.type === 'finish') {
      const { kind, failure } = chunk.reason
      completion.hitTokenLimit = kind === 'max-tokens'
      completion.failure = kind === 'error' || kind === 'aborted' ? `${failure?.message} (${failure?.code})` : undefined
    }
  }
  return completion
}
