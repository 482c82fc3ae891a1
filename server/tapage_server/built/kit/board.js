export const { badge, classes, clock, h, icon, translator } = window.tapage ?? location.reload();
