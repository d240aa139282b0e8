// One GET, straight to the site or through a proxy, under the network policy.
import { lookup } from 'node:dns/promises'
import http, { type ClientRequest, type IncomingMessage } from 'node:http'
import https from 'node:https'
import { isIP, type LookupFunction } from 'node:net'
import { whyNotPublic } from '../../index.js'
import { FetchError } from './error.js'
import { getThrough, proxyFor } from './proxy.js'

export type NetworkPolicy = 'public-only' | 'unrestricted'
export type Resolver = (host: string) => Promise<string[]>

export interface Route {
  networkPolicy: NetworkPolicy
  resolve: Resolver
  signal: AbortSignal
}

const HEADERS = {
  'user-agent': 'Mozilla/5.0 (compatible; dsh-raven-research)',
  accept: 'text/html,application/xhtml+xml,application/pdf;q=0.9,text/*;q=0.8,*/*;q=0.5',
  'accept-encoding': 'gzip, deflate, br',
}

/** Some sites send a content security policy that is longer than Node's default allows. */
const MAX_HEADER_BYTES = 256 * 1024

export const systemResolver: Resolver = async (host) =>
  (await lookup(host, { all: true })).map(({ address }) => address)

/** Resolves once the response's headers are in. The caller reads or destroys it. */
export async function connect(url: URL, route: Route): Promise<IncomingMessage> {
  screen(url, route)
  const options = { signal: route.signal, headers: HEADERS, maxHeaderSize: MAX_HEADER_BYTES }
  const proxy = proxyFor(url)
  if (proxy) {
    if (route.networkPolicy === 'public-only') await screenBeforeProxy(url, route)
    return responseTo(await getThrough(proxy, url, options))
  }
  const client = url.protocol === 'https:' ? https : http
  // An agent of its own: a pooled socket could have been opened under another policy.
  return responseTo(client.get(url, { ...options, agent: new client.Agent({ lookup: screenedLookup(url, route) }) }))
}

function responseTo(request: ClientRequest): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    request.on('response', resolve).on('error', reject)
    request.on('close', () => reject(new Error('the connection closed with no response')))
  })
}

function screen(url: URL, { networkPolicy }: Route, addresses?: string[]): void {
  const why = networkPolicy === 'unrestricted' ? null : whyNotPublic(url.href, addresses)
  if (why) throw new FetchError('WEB_BLOCKED_URL', `The fetch was blocked: networkPolicy is public-only, and ${why}.`)
}

/** The socket connects to the very addresses that were judged, so a name cannot be rebound in between. */
function screenedLookup(url: URL, route: Route): LookupFunction {
  const screened = async (host: string) => {
    const addresses = await route.resolve(host)
    screen(url, route, addresses)
    const [first, ...others] = addresses.map((address) => ({ address, family: isIP(address) }))
    if (!first) throw new Error(`${host} has no address`)
    return { first, others }
  }
  return (host, { all }, done) => {
    screened(host).then(
      ({ first, others }) => (all ? done(null, [first, ...others]) : done(null, first.address, first.family)),
      (error) => done(error, []),
    )
  }
}

/** The proxy makes its own lookup. Where only it can resolve public names, a failure here says nothing. */
async function screenBeforeProxy(url: URL, route: Route): Promise<void> {
  if (isIP(url.hostname) || url.hostname.startsWith('[')) return
  screen(url, route, await route.resolve(url.hostname).catch(() => undefined))
  route.signal.throwIfAborted()
}
