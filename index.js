import { createRequire } from 'node:module'
import { platform } from './npm/platform.js'

function load() {
  try {
    return createRequire(import.meta.url)(`./npm/${platform}/raven.${platform}.node`)
  } catch (cause) {
    throw new Error(
      `dsh-raven-research cannot load its native addon for ${platform}: ${cause.message.split('\n')[0]}. ` +
        'Run `npm ci && npm pack` in a checkout on this platform (it needs cargo), and install that tarball.',
      { cause },
    )
  }
}

const addon = load()

export const { htmlToText, matchExcerpts } = addon
export const { layoutProse } = addon
export const { TaskBook, TaskStep, taskTool, settingsSchema } = addon
