// What the doctor makes of a running Harness.
import { type Probed, type Providers, STOCK_PROVIDER } from '../harness/probe-row.js'

export type Finding = { subject: string; text: string } & (
  | { level: 'ok' | 'skipped' }
  | { level: 'warning' | 'problem'; remedy: string }
)

export function ok(subject: string, text: string): Finding {
  return { level: 'ok', subject, text }
}

export function skipped(subject: string, why: string): Finding {
  return { level: 'skipped', subject, text: why }
}

export function warning(subject: string, text: string, remedy: string): Finding {
  return { level: 'warning', subject, text, remedy }
}

export function problem(subject: string, text: string, remedy: string): Finding {
  return { level: 'problem', subject, text, remedy }
}

/** The subjects that only a mounted Raven row can answer for. */
export const SERVICES = ['fetch', 'search', 'drafts']

function supplyKey(name: string): string {
  return `Set ${name} in the Harness's environment, or enter the key on the web UI's Models page.`
}

function serving({ selected, usable }: Providers): string {
  return selected ?? usable[0] ?? 'a provider that the Harness does not name'
}

function selectOne(ability: string, { usable }: Providers): string {
  return `Set ${ability}Provider on the Harness's web row to ${usable.join(' or ')}.`
}

function fetching({ fetch, rows }: Probed): Finding {
  if (rows.every((row) => row.sourceVerification === 'structural-only')) {
    const remedy = 'Set sourceVerification to remote.'
    return warning('fetch', 'sourceVerification is structural-only, so no web Source is verified', remedy)
  }
  const add = 'Run `dsh-raven install --with-web --force`, with any other options that you installed with.'
  if (fetch.problem) {
    const unselect = fetch.selected ? "Remove fetchProvider from the Harness's web row. " : ''
    const remedy = fetch.usable.length > 0 ? selectOne('fetch', fetch) : unselect + add
    return problem('fetch', `${fetch.problem}, so web Sources cannot be verified`, remedy)
  }
  if (serving(fetch) !== 'http') return ok('fetch', `served by ${serving(fetch)}`)
  return warning(
    'fetch',
    'served by http, which reads no PDF and follows no redirect to another host',
    `${add} Then set fetchProvider on the Harness's web row to raven.`,
  )
}

function searching({ search, rows, missingKeys }: Probed): Finding {
  if (rows.every((row) => row.sourceDiscovery === 'disabled')) return ok('search', 'turned off by sourceDiscovery')
  if (search.problem) {
    const add = 'Add or enable the row of a search provider, or set sourceDiscovery to disabled.'
    return problem('search', search.problem, search.usable.length > 0 ? selectOne('search', search) : add)
  }
  if (serving(search) === STOCK_PROVIDER && missingKeys.search) {
    return problem('search', `${STOCK_PROVIDER} has no key`, supplyKey(missingKeys.search))
  }
  return ok('search', `served by ${serving(search)}`)
}

function drafting({ rows, modelProviders, missingKeys }: Probed): Finding[] {
  const routes = new Set(rows.flatMap((row) => (row.draftRoutes ?? []) as string[]))
  if (routes.size === 0) return [ok('drafts', 'no draftRoutes are set, so the main agent drafts alone')]
  if (!modelProviders) return [skipped('drafts', 'this Harness does not list its model providers')]
  return [...routes].map((route) => {
    const [provider = ''] = route.split('/')
    if (!modelProviders.includes(provider)) {
      const known = modelProviders.join(', ') || 'none'
      const remedy = `Add it on the web UI's Models page, or correct draftRoutes. The providers are: ${known}.`
      return problem('drafts', `${route} names the provider "${provider}", which the Harness lacks`, remedy)
    }
    if (provider === STOCK_PROVIDER && missingKeys.model) {
      return problem('drafts', `${route} has no key`, supplyKey(missingKeys.model))
    }
    return ok('drafts', `${route} has a provider; the model was not called`)
  })
}

export function diagnoseServices(probed: Probed): Finding[] {
  return [fetching(probed), searching(probed), ...drafting(probed)]
}
