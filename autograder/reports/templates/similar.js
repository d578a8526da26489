for (const link of document.querySelectorAll('a[href^="#pair-"]')) {
  link.onclick = () => { document.querySelector(link.hash).open = true; };
}
