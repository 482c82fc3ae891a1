window.trustedTypes?.createPolicy("default",{createHTML:e=>e.replaceAll("<","\\3c ")});
