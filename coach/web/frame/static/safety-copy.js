// Text that the server has not yet confirmed, kept in the browser.
// The tab's own copy outlasts a reload or a new sign-in, and the writer's copy outlasts the tab.
export class SafetyCopy {
  constructor(writer, page) {
    this.own = `coach draft ${page}`;
    this.shared = `coach draft ${writer} ${page}`;
  }

  keep(copy) {
    attempt(() => {
      sessionStorage.setItem(this.own, JSON.stringify(copy));
      localStorage.setItem(this.shared, JSON.stringify(copy));
    });
  }

  find() {
    return attempt(() => {
      const [own, shared] = [sessionStorage.getItem(this.own), localStorage.getItem(this.shared)];
      if (shared && !own) sessionStorage.setItem(this.own, shared);
      // The tab that left a shared copy may still be open, so this one must not pass for it.
      return JSON.parse(own) ?? (shared && { ...JSON.parse(shared), tab: null });
    });
  }

  drop() {
    attempt(() => {
      if (localStorage.getItem(this.shared) === sessionStorage.getItem(this.own)) localStorage.removeItem(this.shared);
      sessionStorage.removeItem(this.own);
    });
  }
}

// A browser may refuse storage. The page still warns before it is left with unsaved text.
function attempt(use) {
  try {
    return use();
  } catch {
    return null;
  }
}
