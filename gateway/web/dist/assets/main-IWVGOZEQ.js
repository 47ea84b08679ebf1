import{u as o}from"./chunk-TE4PAHLW.js";import"./chunk-O2GCLKH2.js";import"./chunk-WOT6VMZA.js";o().catch(r=>console.error(r)).then(()=>import("./start-RWVRI3ZQ.js"));
