// Carries the slides' wishes from their frame to the app, and its replies back.
export default function ({ data, setStateValue }) {
  window.onRoomWish ??= (event) => window.sendRoomWish(event.detail);
  window.sendRoomWish = (wish) => setStateValue("wish", wish);
  window.addEventListener("room-wish", window.onRoomWish);
  if (data?.id) window.dispatchEvent(new CustomEvent("room-reply", { detail: data }));
}
