// The proxy that the environment names, and requests through it. Node does this itself only from 22.21 and 24.5 on.
import { once } from 'node:events'
import http, { type ClientRequest, type RequestOptions } from 'node:http'
import https from 'node:https'
import { isIP } from 'node:net'
import tls from 'node:tls'
import { urlToHttpOptions } from 'node:url'
import { getProxyForUrl } from 'proxy-from-env'

type Options = Pick<RequestOptions, 'signal' | 'maxHeaderSize'> & { headers: Record<string, string> }

export function proxyFor(url: URL): URL | undefined {
  const setting = getProxyForUrl(url.href)
  if (!setting) return undefined
  // A proxy with no scheme speaks plain HTTP, as it does for curl. The library gives it the scheme of the page.
  const isSpeltOut = Object.values(process.env).includes(setting)
  const proxy = URL.parse(isSpeltOut ? setting : setting.replace(/^https:/, 'http:'))
  if (proxy?.protocol === 'http:' || proxy?.protocol === 'https:') return proxy
  // The setting may hold a password, so it is not repeated.
  throw new Error(`the proxy is not an http or https URL; set ${url.protocol.slice(0, -1).toUpperCase()}_PROXY to one`)
}

/** Sends a GET of `url`: through a tunnel if it is https, and otherwise for the proxy to forward. */
export async function getThrough(proxy: URL, url: URL, options: Options): Promise<ClientRequest> {
  const headers = { ...options.headers, host: url.host }
  if (url.protocol === 'http:')
    return ask(proxy, 'GET', url.origin + url.pathname + url.search, { ...options, headers })

  const authority = `${url.hostname}:${url.port || 443}`
  const opening = ask(proxy, 'CONNECT', authority, { ...options, headers: { host: authority } })
  const [{ statusCode }, socket] = await once(opening, 'connect')
  try {
    if (statusCode !== 200) throw new Error(`the proxy refused the connection (HTTP ${statusCode})`)
    // A handshake that is abandoned still fails, when no one else is listening.
    const secure = tls.connect({ socket, ...serverOf(url) }).on('error', () => {})
    await once(secure, 'secureConnect', { signal: options.signal })
    return https.get(url, { ...options, headers, createConnection: () => secure })
  } catch (error) {
    socket.destroy()
    throw error
  }
}

function ask(proxy: URL, method: string, path: string, options: Options): ClientRequest {
  const { auth, port } = urlToHttpOptions(proxy)
  const headers = { ...options.headers }
  if (auth) headers['proxy-authorization'] = `Basic ${Buffer.from(auth).toString('base64')}`
  const client = proxy.protocol === 'https:' ? https : http
  return client
    .request({ ...options, ...serverOf(proxy), port, method, path, headers, agent: new client.Agent() })
    .end()
}

/** Whom the certificate must name. An address is never sent as a server name. */
function serverOf(url: URL): { host: string; servername: string } {
  const host = urlToHttpOptions(url).hostname ?? ''
  return { host, servername: isIP(host) ? '' : host }
}
