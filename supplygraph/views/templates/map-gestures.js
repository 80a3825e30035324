// Dragging moves the picture, and the wheel or a pinch zooms it. `pointed` gets no point when nothing is pointed at.
function followGestures(canvas, picture, {clicked, pointed}) {
  const pressed = new Map(), pointOf = (event) => [event.offsetX, event.offsetY];
  const middle = () => [0, 1].map((axis) => [...pressed.values()].reduce((sum, point) => sum + point[axis], 0) / pressed.size);
  const spread = () => {
    const [a, b] = pressed.values();
    return b ? Math.max(1, Math.hypot(a[0] - b[0], a[1] - b[1])) : 1;
  };
  let travelled = 0;
  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, pointOf(event));
    travelled = pressed.size > 1 ? Infinity : 0;
  });
  canvas.addEventListener("pointermove", (event) => {
    pointed(pressed.size ? undefined : pointOf(event));
    if (!pressed.has(event.pointerId)) return;
    const from = middle(), before = spread();
    pressed.set(event.pointerId, pointOf(event));
    const by = middle().map((now, axis) => now - from[axis]);
    travelled += Math.hypot(...by);
    picture.move(spread() / before, from, by);
  });
  canvas.addEventListener("pointerup", (event) => pressed.delete(event.pointerId) && travelled < 6 && clicked(pointOf(event)));
  canvas.addEventListener("pointercancel", (event) => pressed.delete(event.pointerId));
  canvas.addEventListener("pointerleave", () => pointed());
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    pointed();
    // A pinch on a touchpad comes as small turns of the wheel, with the control key.
    picture.move(Math.exp(-event.deltaY * (event.ctrlKey ? 0.01 : 0.002)), pointOf(event));
  }, {passive: false});
}
