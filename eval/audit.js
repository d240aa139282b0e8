export async function auditFigures() {
  return {}
}
