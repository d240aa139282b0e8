declare module 'proxy-from-env' {
  /** Empty if the URL is to be reached directly. */
  export function getProxyForUrl(url: string): string
}
