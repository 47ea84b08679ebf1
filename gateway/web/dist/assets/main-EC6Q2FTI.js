import{e as o}from"./chunk-6WOCVKG5.js";import"./chunk-O2GCLKH2.js";import"./chunk-WOT6VMZA.js";o().catch(r=>console.error(r)).then(()=>import("./start-M2TR7JLT.js"));
