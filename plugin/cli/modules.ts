// How a preset's rows name this package.
import { existsSync, realpathSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join, relative, sep } from 'node:path'
import { pathToFileURL } from 'node:url'

export const PACKAGE = 'dsh-raven-research'

const packageRoot = join(import.meta.dirname, '..', '..')

/** pnpm keeps a package in a folder that changes with each upgrade; the link to it stays. */
function lastingRoot(): string {
  const [project = packageRoot] = packageRoot.split(`${sep}node_modules${sep}.pnpm${sep}`)
  const links = [project, process.cwd()].map((folder) => join(folder, 'node_modules', PACKAGE))
  return links.find((link) => existsSync(link) && realpathSync(link) === packageRoot) ?? packageRoot
}

/**
 * The `name` of a row that mounts one of this package's exports: `''` or a subpath such as `/include`.
 * The Harness resolves package names from the profile, and modes belong to `web`, so a copy anywhere else is named by its file.
 */
export function rowName(home: string, subpath: string): string {
  const profile = join(home, 'profiles', 'web')
  if (existsSync(profile) && packageRoot.startsWith(realpathSync(profile) + sep)) return PACKAGE + subpath
  const file = createRequire(import.meta.url).resolve(PACKAGE + subpath)
  return pathToFileURL(join(lastingRoot(), relative(packageRoot, file))).href
}

/** The command that links this copy into the web profile, the only place where the web UI looks for scripts. */
export function commandToAddView(home: string): string | undefined {
  if (existsSync(join(home, 'profiles', 'web', 'node_modules', PACKAGE))) return undefined
  const root = lastingRoot()
  const quoted = process.platform === 'win32' ? `"${root}"` : `'${root.replaceAll("'", String.raw`'\''`)}'`
  return `dsh plugin --profile web add ${quoted}`
}
