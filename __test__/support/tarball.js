// Variants of Raven's tarball.
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { run } from '../../scripts/harness/deployment.js'
import { tarball } from '../../scripts/harness/home.js'
import { scratch } from './harness.js'

/**
 * Writes the tarball to `destination`, with one of its files changed.
 * @param {string} destination @param {string} file @param {(text: string) => string} edit
 */
export async function repack(destination, file, edit) {
  const cwd = scratch()
  await run('tar', ['-xzf', await tarball()], { cwd })
  const path = join(cwd, 'package', file)
  writeFileSync(path, edit(readFileSync(path, 'utf8')))
  await run('tar', ['-cf', 'package.tar', 'package'], { cwd })
  writeFileSync(destination, gzipSync(readFileSync(join(cwd, 'package.tar')), { level: 0 }))
  return destination
}

export const NEWER = 'This is the newer build.'

/** A build of the same version whose prompt says `NEWER`. @param {string} destination */
export const newerBuild = (destination) =>
  repack(destination, 'lib/raven/agent.js', (text) => text.replace('{spec.prompt}', `$& ${NEWER}`))
