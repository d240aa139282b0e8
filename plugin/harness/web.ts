// The `web` service, and whether its providers can serve a request.
import type { Context } from './types.js'

export interface FetchResult {
  url: string
  statusCode: number
  body: { kind: 'html' | 'text'; content: string }
  truncated: boolean
}

export interface SearchResult {
  content?: string
  sources: { url: string; title?: string; snippet?: string; publishedAt?: string }[]
  truncated: boolean
}

type Providers = Map<string, { available(): boolean }>

export interface Web {
  fetch(request: { url: string }, signal?: AbortSignal): Promise<FetchResult>
  search(request: { query: string; maxResults?: number }, signal?: AbortSignal): Promise<SearchResult>
  // The service has no public way to ask these without making a request.
  fetchProviders?: Providers
  searchProviders?: Providers
  fetchProviderId?: string
  searchProviderId?: string
}

export function webOf(ctx: Context): Web | undefined {
  return ctx.get('web') as Web | undefined
}

/** Undefined if the service does not show its providers. */
export function usableProviders(web: Web, ability: 'fetch' | 'search'): string[] | undefined {
  const providers = web[`${ability}Providers`]
  if (!(providers instanceof Map)) return undefined
  return [...providers].filter(([, provider]) => provider.available()).map(([id]) => id)
}

/** Why the deployment cannot fetch or search. Undefined if it can, or if only a request would tell. */
export function whyUnusable(ctx: Context, ability: 'fetch' | 'search'): string | undefined {
  const web = webOf(ctx)
  if (!web) return 'the Harness has no web service'
  const usable = usableProviders(web, ability)
  if (!usable) return undefined
  const selected = web[`${ability}ProviderId`]
  if (selected !== undefined) {
    if (usable.includes(selected)) return undefined
    return `the selected ${ability} provider "${selected}" is ${web[`${ability}Providers`]?.has(selected) ? 'not available' : 'not registered'}`
  }
  if (usable.length === 0) return `no usable web ${ability} provider is composed`
  if (usable.length === 1) return undefined
  return `${usable.join(', ')} all offer web ${ability}; select one with ${ability}Provider on the web row`
}
