// The browser's own storage, or null in a frame: where third-party cookies are blocked, any use of
// it there throws.

export const storage = window.self === window.top ? localStorage : null;
