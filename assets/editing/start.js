export function startEditing() {}
