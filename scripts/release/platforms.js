// The platforms that a release has a binary for. Each name is a folder of npm/.
import { join } from 'node:path'

export const checkout = join(import.meta.dirname, '..', '..')

/**
 * @typedef {object} Platform
 * @property {string} target Rust's name for it.
 * @property {string} runner The GitHub Actions runner that builds and tests it.
 * @property {string} [image] The container to test in, where the runner's own C library is another.
 */

/** @type {Record<string, Platform>} */
export const PLATFORMS = {
  'linux-x64-gnu': { target: 'x86_64-unknown-linux-gnu', runner: 'ubuntu-24.04' },
  'linux-arm64-gnu': { target: 'aarch64-unknown-linux-gnu', runner: 'ubuntu-24.04-arm' },
  'linux-x64-musl': { target: 'x86_64-unknown-linux-musl', runner: 'ubuntu-24.04', image: 'node:24-alpine' },
  'darwin-arm64': { target: 'aarch64-apple-darwin', runner: 'macos-15' },
  'darwin-x64': { target: 'x86_64-apple-darwin', runner: 'macos-15-intel' },
  'win32-x64-msvc': { target: 'x86_64-pc-windows-msvc', runner: 'windows-2025' },
}

/** @param {string} name @param {string} [root] The package's folder. */
export const binaryOf = (name, root = checkout) => join(root, 'npm', name, `raven.${name}.node`)

/** @param {string} name */
export function assertPlatform(name) {
  if (Object.hasOwn(PLATFORMS, name)) return
  throw new Error(`${name} is not a platform. The platforms are ${Object.keys(PLATFORMS).join(', ')}.`)
}
