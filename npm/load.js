// Finds this machine's binary: inside the package, or in the subpackage that a published manifest names.
import { existsSync, readdirSync } from 'node:fs'
import { createRequire } from 'node:module'
import { platform } from './platform.js'

const require = createRequire(import.meta.url)
const binary = (name) => `./${name}/raven.${name}.node`
const isPacked = (name) => existsSync(new URL(binary(name), import.meta.url))

const BUILD = 'run `npm ci && npm pack` in a checkout on this machine (it needs cargo), and install that tarball.'

export function loadAddon() {
  // A name that the manifest does not declare could be anyone's package.
  const declared = Object.keys(require('../package.json').optionalDependencies ?? {})
  const subpackage = declared.find((name) => name.endsWith(`-${platform}`))
  try {
    return require(subpackage ?? binary(platform))
  } catch (cause) {
    const problem = cause.code === 'MODULE_NOT_FOUND' ? whyMissing(subpackage) : whyUnloadable(cause)
    throw new Error(`dsh-raven-research cannot load its native addon for ${platform}: ${problem}`, { cause })
  }
}

/** @param {string} [subpackage] */
function whyMissing(subpackage) {
  if (subpackage) {
    return `${subpackage} is not installed. Install dsh-raven-research again on this machine, with optional dependencies on.`
  }
  const others = readdirSync(import.meta.dirname).filter(isPacked)
  const has = others.length > 0 ? `has binaries only for ${others.join(', ')}` : 'has no binary inside'
  return `this copy ${has}. Install a tarball that has this platform, or ${BUILD}`
}

/** @param {Error} cause */
function whyUnloadable({ message }) {
  return (
    `the system refused the binary (${message.split('\n')[0].trim()}). ` +
    `Remove dsh-raven-research and add it again. If that does not help, ${BUILD}`
  )
}
