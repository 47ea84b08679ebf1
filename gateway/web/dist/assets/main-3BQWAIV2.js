import{u as o}from"./chunk-ZEOECBMA.js";import"./chunk-O2GCLKH2.js";import"./chunk-WOT6VMZA.js";o().catch(r=>console.error(r)).then(()=>import("./start-Z5I4U6KM.js"));
