function libc() {
  // Without this, a report resolves the host name of every open socket.
  process.report.excludeNetwork = true
  return process.report.getReport().header.glibcVersionRuntime ? '-gnu' : '-musl'
}

const abi = process.platform === 'linux' ? libc() : process.platform === 'win32' ? '-msvc' : ''

/** The folder beside this file that holds the binary for this machine. */
export const platform = `${process.platform}-${process.arch}${abi}`
