function c(t,o,n){let e=URL.createObjectURL(new Blob([n],{type:o}));Object.assign(document.createElement("a"),{href:e,download:t}).click(),setTimeout(()=>URL.revokeObjectURL(e),6e4)}export{c as a};
