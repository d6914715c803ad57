/**
 * A browser sends no click for a tap while another finger is down, as on a stick. This sends it.
 * @param {HTMLElement} element
 */
export function clickWithSecondFinger(element) {
  let isChord = false;
  element.addEventListener("touchstart", ({ touches }) => (isChord = touches.length > 1), {
    passive: true,
  });
  element.addEventListener("touchend", (event) => {
    const button = event.target instanceof Element && event.target.closest("button");
    if (!isChord || !button || "instant" in button.dataset) return;
    const { left, right, top, bottom } = button.getBoundingClientRect();
    const isOnIt = [...event.changedTouches].some(
      ({ clientX: x, clientY: y }) => x >= left && x <= right && y >= top && y <= bottom,
    );
    if (!isOnIt) return;
    // For a browser that would have sent its own.
    if (event.cancelable) event.preventDefault();
    button.click();
  });
}
