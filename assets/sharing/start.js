export function startSharing() {}
