// `coach demo --serve` puts its throwaway key after a #, which browsers send to no server and so reaches no log.
const key = new URLSearchParams(location.hash.slice(1)).get("key");
if (key && location.hostname === "127.0.0.1") {
  history.replaceState(null, "", location.pathname);
  const field = document.getElementById("key");
  field.value = key;
  field.form.submit();
}
