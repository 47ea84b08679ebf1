var e=globalThis.trustedTypes?.createPolicy("workers",{createScriptURL:t=>t}),r=t=>e?.createScriptURL(t)??t;export{r as a};
