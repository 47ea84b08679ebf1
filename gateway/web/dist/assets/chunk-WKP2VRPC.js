import{I as t,X as i,Y as n}from"./chunk-AFV3RQL2.js";function r({to:e,children:o}){return i(e)?t("p",{class:"note",children:[o," ",t(n,{to:e})]}):null}export{r as a};
