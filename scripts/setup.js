// Installs the development packages, Node 24 and pnpm among them, unless they are there. It runs on Node 20.
import { execSync, spawnSync } from 'node:child_process'

const installed = spawnSync('npm ls --include=dev', { shell: true, stdio: 'ignore' }).status === 0
// npm would warn that the packages need the Node that it is about to install.
if (!installed) execSync('npm ci --include=dev --no-audit --no-fund --loglevel=error', { stdio: 'inherit' })

// An install on Node 20 leaves out mdream's binary, which asks for 22. By now npm runs on the Node installed above.
if (process.argv.includes('--peers')) {
  execSync('npm install --include=dev --no-save --ignore-scripts --no-audit --no-fund', { stdio: 'inherit' })
}
