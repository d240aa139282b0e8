import z from '@deepseek-ai/schemastery'

export interface Config {
  enabled: boolean
  thresholdBytes: number
  maxBytes: number
  excludedTools: string[]
  retainOriginal: boolean
}

/** Less would leave little beside the notice. */
const MIN_BYTES = 1000

export const Config: z<Config> = z.object({
  enabled: z.boolean().default(true).description('Whether long tool results are shortened.'),
  thresholdBytes: z.natural().default(16_000).description('A result of at most this many bytes is left alone.'),
  maxBytes: z.natural().min(MIN_BYTES).default(8000).description('The size of a shortened result, notice included.'),
  excludedTools: z
    .array(z.string())
    .default(['read', 'skill', 'raven_*', 'evidence_add', 'ledger_query', 'research_report'])
    .description('Tools whose results are never shortened. A final * matches any ending.'),
  retainOriginal: z
    .boolean()
    .default(true)
    .description('Whether to save the original in the spill store. If it cannot be saved, it is not shortened.'),
})

export function isExcluded({ excludedTools }: Config, tool: string): boolean {
  return excludedTools.some((name) => (name.endsWith('*') ? tool.startsWith(name.slice(0, -1)) : tool === name))
}
