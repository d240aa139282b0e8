// Prints the workflow's build matrix, as a line for $GITHUB_OUTPUT.
import { PLATFORMS } from './platforms.js'

const include = Object.entries(PLATFORMS).map(([platform, facts]) => ({ platform, ...facts }))
console.log(`matrix=${JSON.stringify({ include })}`)
