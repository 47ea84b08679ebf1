import{e as o}from"./chunk-YSZPK67W.js";import"./chunk-O2GCLKH2.js";import"./chunk-WOT6VMZA.js";o().catch(r=>console.error(r)).then(()=>import("./start-TQHDUP2R.js"));
